# There is no problem_format_version: the default covers the ICPC subset, and problemtools refuses
# the name legacy-icpc.
name: Cell Life
source: RGBY Cell Life
license: educational
rights_owner: RGBY Cell Life contributors
validation: default
validator_flags: float_absolute_tolerance TOLERANCE
