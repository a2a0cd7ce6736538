from wordgeom import venn
from wordgeom.explore.simulation import COPIES, MODELS, TRIALS, SimulationExplorer


def test_every_model_and_number_of_trials_has_its_own_picture():
    explorer, pictures = SimulationExplorer(), set()
    for model, (settings, _) in MODELS.items():
        explorer.model.value = model
        for trials in TRIALS.values() if model == "three fair coins" else (100, 10**6):
            explorer.trials.value = trials
            assert explorer.message.value == ""
            runs = venn.simulate(trials, COPIES, **settings)
            assert f"{venn.fit_k(runs['area'], runs['abc']):.4f}" in explorer.report.value
            assert f"left out: {runs['area'].isna().sum():,} of" in explorer.report.value
            pictures.add(bytes(explorer.picture.value))
    assert len(pictures) == len(TRIALS) + 2 * (len(MODELS) - 1)


def test_k_redraws_the_same_copies_and_a_simulation_shows_that_it_is_working():
    explorer, other, said = SimulationExplorer(), SimulationExplorer(), []
    explorer.message.observe(lambda change: said.append(change["new"]), "value")
    runs = explorer.runs
    explorer.k.value = 0.9
    assert explorer.runs is runs and not said
    assert explorer.picture.value != other.picture.value
    error = venn.rms_error(0.9 * (runs["area"] + runs["area"] ** 2), runs["abc"])
    assert f"<b>{error:.2g}</b>" in explorer.report.value
    explorer.k.value = venn.PAPER_K
    assert explorer.picture.value == other.picture.value
    explorer.trials.value = 100
    assert "Simulating" in said[0] and said[-1] == ""
