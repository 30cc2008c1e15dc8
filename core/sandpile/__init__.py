"""Sandpiles: boards, settling, the group, avalanches and file formats."""
