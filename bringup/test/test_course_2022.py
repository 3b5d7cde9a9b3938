import rerack_config
from rerack_bringup.embedded import run_embedded
from rerack_core.learning.lookahead import policy_for
from rerack_core.scenario import load_scenario
from rerack_core.task import Move
from rerack_sim.world import solids_of


def test_the_mission_succeeds_among_tags():
    scenario = load_scenario(rerack_config.ROOT / "scenarios/course_2022.yaml")
    textures = [prop.texture.stem for prop in solids_of(scenario) if prop.texture]
    assert textures == ["tag_1", "tag_2", "tag_3"]
    report = run_embedded(
        scenario, policy_for([Move("pink", 3), Move("green", 1), Move("blue", 2)])
    )
    assert report.verdict.success, report.reason
    assert report.verdict.collisions == 0
