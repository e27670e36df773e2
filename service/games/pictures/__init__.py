"""What the pictures of every game share. A picture is text for a terminal, or an SVG."""
