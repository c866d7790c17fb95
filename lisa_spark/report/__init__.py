"""`lisa report`: what a body of texts feels like, as one HTML page."""
