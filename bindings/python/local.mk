# pip builds the package, by setup.py.
EXTRA_DIST += MANIFEST.in pyproject.toml setup.py bindings/python/clsnn bindings/python/into_pynn

dist-hook:
	find $(distdir) -name __pycache__ -prune -exec rm -r {} +
