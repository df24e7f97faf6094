"""The models of bench/models/families, each in clsnn, NumPy and PyTorch."""
