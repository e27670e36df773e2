"""The Macaryoshka bot against its yardsticks: `python -m benchmarks.arena`."""
