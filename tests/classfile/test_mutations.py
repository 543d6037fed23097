from scripts.mutation.compare import compare
from scripts.mutation.exercise import exercise


def test_damaged_classes_get_hotspots_verdict():
    outcomes, disagreements = compare(seed=1, count=1000, is_offline=False)
    assert disagreements == []
    assert min(outcomes["both accepted"], outcomes["both rejected"]) > 100


def test_damaged_classes_that_verify_cannot_crash_the_vm():
    ran, crashes = exercise(seed=1, count=400)
    assert crashes == []
    assert ran > 30
