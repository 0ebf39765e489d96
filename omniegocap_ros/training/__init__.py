"""The trainer, its losses and its data loader."""
