"""Max-product back-propagation in GraphFrames Pregel."""
