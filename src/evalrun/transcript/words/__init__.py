"""Reads what people and agents say: assent, refusal, waivers, proposals and reports. English only."""
