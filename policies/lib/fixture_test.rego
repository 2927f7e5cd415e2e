package cattleguard.lib.fixture_test

import data.cattleguard.lib.fixture

_error(message) := {"severity": "error", "message": message}

test_one_finding_cannot_serve_two_wants if not fixture.expect({_error("a and b"), _error("c")}, [["error", "a"], ["error", "b"]])

test_a_loose_want_leaves_the_exact_one_its_finding if fixture.expect({_error("x"), _error("x and y")}, [["error", "x"], ["error", "y"]])

test_what_is_not_printed_does_not_count if not fixture.expect({object.union(_error("a"), {"loses": "x"})}, [["error", "x"]])
