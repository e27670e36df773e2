"""What a client needs to bring other devices to this service: its address, and QR codes."""
