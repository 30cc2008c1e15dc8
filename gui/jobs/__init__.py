"""Background work. `runner` runs all of it; `latest` keeps one answer on screen current."""
