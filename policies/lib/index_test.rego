package cattleguard.lib.index_test

import data.cattleguard.lib.index

test_group if index.group([["b", 1], ["a", 2], ["b", 3], ["b", 3], [null, 4], [[], 5]]) == {"a": {2}, "b": {1, 3}, null: {4}, []: {5}}

test_group_of_nothing if index.group(set()) == {}

test_unique_last if index.unique_last([["a", 9], ["b", 1], ["a", 2]]) == {"a": 2, "b": 1}
