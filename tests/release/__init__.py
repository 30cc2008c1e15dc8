"""What the last release did through its documented interface, which this version must do too.

That is exit statuses, data, signatures and the types of errors, and never wording. `record.py`
lists the cases and ran them on the release, and `observing.py` runs one.
"""
