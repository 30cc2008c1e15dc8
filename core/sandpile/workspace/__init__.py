"""The pile in the app: how one is started, shown step by step and rained on."""
