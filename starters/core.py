
logging.basicConfig(level=logging.INFO, format="%(message)s")
log = logging.getLogger(__name__)

# One turn of a task: skill, taskId, input, caller, policy. Front Door may add fields at any time.
Envelope = dict[str, Any]


class Answer(TypedDict):
    """Leave out what you do not use; never send None."""

    status: Literal["completed", "input_required", "rejected", "needs_human"]
    message: NotRequired[str]  # for the calling agent
    artifacts: NotRequired[list[dict[str, object]]]
    amount: NotRequired[dict[str, object]]  # checked against the review threshold


# ---- Your business: a function for each skill ----
# Front Door has checked that the required fields are there, but not what type they are.
#
# A skill runs inside the transaction that stores its answer, so a crash keeps both or neither.
# Other requests wait meanwhile, and a call to another service cannot be rolled back. So write a
# row here, and let a worker make the call, with the row's id as its idempotency key.


def order_status(envelope: Envelope) -> Answer:
    order_id = envelope["input"]["fields"].get("orderId")
    if not is_order_id(order_id):
        return {"status": "input_required", "message": "Send orderId as one short line of text."}
    data = {"orderId": order_id, "status": "In transit"}  # Look the order up here.
    return {
        "status": "completed",
        "artifacts": [{"name": "Order status", "parts": [{"data": data}]}],
    }


def request_refund(envelope: Envelope) -> Answer:
    fields = envelope["input"]["fields"]
    order_id = fields.get("orderId")
    if not is_order_id(order_id):
        return {"status": "input_required", "message": "Send orderId as one short line of text."}
    cents = to_cents(fields.get("amount"))
    if not cents:
        return {"status": "input_required", "message": "Send an amount above 0, such as 12.50."}
    refund_id = str(uuid.uuid4())
    db.execute(
        "INSERT INTO refunds (id, order_id, cents) VALUES (?, ?, ?)", (refund_id, order_id, cents)
    )
    value = cents / 100
    data = {"refundId": refund_id, "orderId": order_id, "refunded": value}
    currency = envelope["policy"].get("currency")
    return {
        "status": "completed",
        "message": "The refund is on its way.",
        "artifacts": [{"name": "Refund", "parts": [{"data": data}]}],
        "amount": {"value": value, "currency": currency} if currency else {"value": value},
    }


def is_order_id(value: object) -> bool:
    return isinstance(value, str) and 0 < len(value) <= 200 and value.isprintable()


def to_cents(amount: object) -> int | None:
    """`amount` is a number, or a string such as "12.50"."""
    # With more digits than these, the refund would be a rounded amount, not the one asked for.
    if not re.fullmatch(r"[0-9]{1,13}(\.[0-9]{1,2}0*)?", str(amount)):
        return None
    return round(float(str(amount)) * 100)


SKILLS = {"order_status": order_status, "request_refund": request_refund}


def answer(envelope: Envelope) -> Answer:
    skill = SKILLS.get(envelope.get("skill", ""))
    return skill(envelope) if skill else {"status": "rejected", "message": "We do not offer that."}


def take_notice(notice: dict[str, Any]) -> object:
    """A notice says that a review opened, or was decided."""
    log.info("Notice: %s", json.dumps(notice))  # Tell your reviewers here.
    return {}


# ---- Verification: only Front Door gets in ----

TOLERANCE_SECONDS = 5 * 60

Kind = Literal["task", "notice"]


def read_keys(variable: str) -> list[bytes]:
    """While you rotate a secret, its variable may hold both, with a space between them."""
    return [
        key
        for secret in os.environ.get(variable, "").split()
        if (key := base64.b64decode(secret.removeprefix("whsec_") + "=="))  # padding is optional
    ]


# Each kind has its own secret, so that whoever can sign a notice cannot ask for a refund.
KEYS = {
    "task": read_keys("FRONTDOOR_WEBHOOK_SECRET"),
    "notice": read_keys("FRONTDOOR_NOTICE_SECRET"),
}
if not KEYS["task"]:
    sys.exit("Set FRONTDOOR_WEBHOOK_SECRET. `frontdoor mock secrets` prints one to try.")


def is_genuine(kind: Kind, headers: Mapping[str, str], body: bytes) -> bool:
    """`body` is the bytes as they arrived. Parsed and written again, they would not match."""
    webhook_id = headers.get("webhook-id", "")
    sent_at = headers.get("webhook-timestamp", "")
    if not webhook_id or not re.fullmatch(r"[0-9]{1,12}", sent_at):
        return False
    if abs(time.time() - int(sent_at)) > TOLERANCE_SECONDS:
        return False
    signed = f"{webhook_id}.{sent_at}.".encode() + body
    expected = [b"v1," + base64.b64encode(hmac.digest(key, signed, "sha256")) for key in KEYS[kind]]
    offered = headers.get("webhook-signature", "").encode().split()
    return any(hmac.compare_digest(one, other) for one in offered for other in expected)


# ---- The database ----

# The threads share one connection, and hold `db_lock` to use it. `timeout` is how many seconds to
# wait for another process that is writing.
db = sqlite3.connect("shop.db", timeout=5, isolation_level=None, check_same_thread=False)
db_lock = threading.Lock()

# WAL lets others read while we write. The file remembers it, so if this fails because a second
# process is setting it too, nothing is lost.
with suppress(sqlite3.OperationalError):
    db.execute("PRAGMA journal_mode = WAL")
db.execute("PRAGMA synchronous = FULL")  # What we have answered survives a power cut.
db.executescript("""
    CREATE TABLE IF NOT EXISTS refunds (
        id TEXT PRIMARY KEY,
        order_id TEXT NOT NULL,
        cents INTEGER NOT NULL
    );
    CREATE TABLE IF NOT EXISTS answers (
        kind TEXT NOT NULL,
        webhook_id TEXT NOT NULL,
        json TEXT NOT NULL,
        answered_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
        PRIMARY KEY (kind, webhook_id)
    );
    CREATE INDEX IF NOT EXISTS answers_by_age ON answers (answered_at);
""")


# ---- Deduplication: a retry gets the first answer, and does not act again ----


def once(kind: Kind, webhook_id: str, act: Callable[[], object]) -> str:
    with db_lock, db:  # Leaving `db` commits, or rolls back after an exception.
        db.execute("BEGIN IMMEDIATE")  # Takes the write lock now, so other processes wait too.
        first = db.execute(
            "SELECT json FROM answers WHERE kind = ? AND webhook_id = ?", (kind, webhook_id)
        ).fetchone()
        if first:
            return str(first[0])
        text = json.dumps(act())
        db.execute(
            "INSERT INTO answers (kind, webhook_id, json) VALUES (?, ?, ?)",
            (kind, webhook_id, text),
        )
        db.execute("DELETE FROM answers WHERE answered_at < datetime('now', '-1 day')")
        return text


def receive(kind: Kind, headers: Mapping[str, str], body: bytes) -> tuple[int, str]:
    """Gives the status and the JSON to reply with."""
    # An id is remembered only after this, so a forgery cannot use up a real one.
    if not is_genuine(kind, headers, body):
        return 401, '{"error":"bad signature or timestamp"}'
    try:
        message = json.loads(body)
    except ValueError:
        return 400, '{"error":"the body is not JSON"}'
    act = answer if kind == "task" else take_notice
    return 200, once(kind, headers["webhook-id"], lambda: act(message))
