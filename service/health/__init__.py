"""Probes and metrics, for an orchestrator and a monitor."""
