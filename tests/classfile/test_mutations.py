from scripts.mutation.compare import compare


def test_damaged_classes_get_hotspots_verdict():
    outcomes, disagreements = compare(seed=1, count=1500, is_offline=True)
    assert disagreements == []
    assert min(outcomes["both accepted"], outcomes["both rejected"]) > 100
