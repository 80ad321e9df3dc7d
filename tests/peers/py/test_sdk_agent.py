import pytest

from conftest import Mock
from sdk_agent import Unknown, order_status


def test_a_lost_answer_starts_no_second_task(front_door: Mock) -> None:
    front_door.control("faults", {"method": "SendMessage", "fault": "lose-answer"})
    with pytest.raises(Unknown):
        order_status(front_door.url, "PO-1001")
    assert len(front_door.control("tasks")["tasks"]) == 1


def test_it_waits_through_a_review_and_a_failed_poll(front_door: Mock) -> None:
    front_door.control("answers", {"skill": "order_status", "answers": [{"status": "needs_human"}]})
    front_door.control("faults", {"method": "GetTask", "fault": "server-error"})
    assert order_status(front_door.url, "PO-1001")
    assert len(front_door.control("tasks")["tasks"]) == 1
