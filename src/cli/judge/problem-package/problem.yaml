# There is no problem_format_version: the default covers the ICPC subset, and problemtools refuses
# the name legacy-icpc.
name: TITLE
uuid: UUID
source: RGBY Cell Life
license: educational
rights_owner: RGBY Cell Life contributors
validation: default
validator_flags: float_absolute_tolerance TOLERANCE
limits:
  # With submissions/accepted/time_limit.py, this gives the 10 s of domjudge-problem.ini.
  time_multiplier: 2
