"""What release 1.0.0 did through its public interface, which every later version must do too.

`record.py` lists the cases and ran them on the release, `observing.py` turns a case into text,
and `test_release.py` compares today's text with the one in `recorded/`.
"""
