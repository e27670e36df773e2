"""HTTP, and nothing else: routes, request schemas, errors, streams and the contract."""
