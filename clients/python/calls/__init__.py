"""The methods of `AsyncClient`, grouped by subject."""
