from cairn.nodes.parameters import _as_parameters


def test_a_list_of_positions_is_numbered_since_ros_has_no_lists_of_lists():
    found = dict(_as_parameters("memory.usable_chests", [[1, 2, 3], [4, 5, 6]]))
    assert found == {"memory.usable_chests.0": [1, 2, 3], "memory.usable_chests.1": [4, 5, 6]}
