"""Macaryoshka: small macarons grow into mediums, and mediums into larges."""
