"""Carriers: other processes that map the region and run busy threads, so that all cores are used."""
