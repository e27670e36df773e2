"""An app's webhooks, and the log of their deliveries."""
