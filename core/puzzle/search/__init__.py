"""The search for sets whose IDs repeat, whose pieces turn, or that have no border."""
