"""What a tab is and how its work is kept, with the dialogs of the whole app. Start at `tab`."""
