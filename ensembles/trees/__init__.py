"""The one tree type, the one grower, and the regions of leaves."""
