import pytest
import torch

from omniegocap_ros.model.streaming_state import StreamingState


def test_slots_start_at_zero_and_are_read_by_name():
    first_frame = StreamingState({})
    assert first_frame.read_state("keys", torch.ones(2)).tolist() == [0, 0]
    first_frame.write_state("keys", torch.tensor([1, 2]))
    first_frame.write_state("values", torch.tensor([3, 4]))
    second_frame = StreamingState(first_frame.next_slots)
    second_frame.write_state("values", torch.tensor([5, 6]))
    assert second_frame.read_state("values", torch.ones(2)).tolist() == [3, 4]
    assert second_frame.read_state("keys", torch.ones(2)).tolist() == [1, 2]


def test_reading_an_unwritten_slot_raises():
    with pytest.raises(KeyError, match="values"):
        StreamingState({"keys": torch.ones(2)}).read_state("values", torch.ones(2))


def test_writing_a_slot_twice_raises():
    state = StreamingState({})
    state.write_state("keys", torch.ones(2))
    with pytest.raises(ValueError, match="keys"):
        state.write_state("keys", torch.ones(2))
