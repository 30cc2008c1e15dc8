"""What a reader has to tell the user beside the pile itself."""

from dataclasses import dataclass, field


@dataclass
class Notes:
    """The judgements made so far, and the formats that would have made them otherwise."""

    notices: list[str] = field(default_factory=list)
    alternatives: list[str] = field(default_factory=list)

    def add(self, notice: str, *alternatives: str) -> None:
        if notice not in self.notices:
            self.notices.append(notice)
        self.alternatives += [name for name in alternatives if name not in self.alternatives]
