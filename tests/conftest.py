"""Settings shared by every test."""

from hypothesis import HealthCheck, settings

from rulekit.core.recursion import allow_deep_recursion

# rulekit raises the limit when it first compiles, and Hypothesis warns if that happens in a test.
allow_deep_recursion()

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=25,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=1000)
settings.load_profile("quick")
