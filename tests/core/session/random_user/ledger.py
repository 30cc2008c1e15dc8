"""The model of kept work: what a user has seen, and so what Sandsaw owes them."""

from dataclasses import dataclass


@dataclass
class Version:
    line: object  # of work
    content: object  # None for the opening screen
    is_owed: bool


class Ledger:
    """For one tab of one window. Versions before the last that was written may be gone."""

    def __init__(self, ledgers, filed):
        self.versions, self.written = [], 0
        self._ledgers, self._filed = ledgers, filed
        ledgers.append(self)

    def see(self, line, content):
        """Whoever has this content on show may carry on from it, and so takes over the debt."""
        for ledger in self._ledgers:
            for version in ledger.versions:
                version.is_owed &= version.content != content
        self.versions.append(Version(line, content, content is not None))

    def note_written(self, count=None):
        self.written = max(self.written, len(self.versions) if count is None else count)

    def may_be_on_show(self):
        """What the disk may hold as the work on show."""
        return [version.content for version in self.versions[max(self.written - 1, 0) :]]

    def check(self, stored):
        """Each line of work is stored as it was last written, or as it has become since."""
        last_written = {version.line: version for version in self.versions[: self.written]}
        for line, version in last_written.items():
            later = [each for each in self.versions[self.written :] if each.line is line]
            assert any(
                not each.is_owed or each.content in stored or each.content in self._filed
                for each in (version, *later)
            ), f"Lost: {version.content}"
