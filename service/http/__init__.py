"""What all routes share: who may call, reading requests, problems, streams and the contract."""
