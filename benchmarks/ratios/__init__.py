"""What real traffic costs, as ratios of two figures taken in turn: python -m benchmarks.ratios"""
