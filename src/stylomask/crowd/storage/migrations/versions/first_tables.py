"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None

_PRIVATE = {
    "campaigns": ["name"],
    "workers": ["label"],
    "links": ["completion_code"],
    "texts": ["body", "machine", "keep"],
    "assignments": ["answer"],
}


def upgrade() -> None:
    _people()
    _work()
    _table("erasures", _id(), fresh_ids=True)
    if op.get_bind().dialect.name == "postgresql":
        # The planner's statistics would keep samples of these columns, where no deletion reaches.
        for table, columns in _PRIVATE.items():
            for column in columns:
                op.execute(f"ALTER TABLE crowd_{table} ALTER COLUMN {column} SET STATISTICS 0")


def _people() -> None:
    _table(
        "campaigns",
        _id(),
        sa.Column("name", sa.String, nullable=False, unique=True),
        sa.Column("uid", sa.String, nullable=False),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("rewrites", "repairs", "ratings", "cap")),
        fresh_ids=True,
    )
    _table(
        "workers",
        _id(),
        _part_of("campaign"),
        sa.Column("label", sa.String, nullable=False),
        sa.Column("withdrawn", sa.JSON, nullable=False),
        sa.UniqueConstraint("campaign_id", "label"),
    )
    _table(
        "links",
        sa.Column("digest", sa.String, primary_key=True),
        _part_of("campaign", index=True),
        sa.Column("kind", sa.String, nullable=False),
        _part_of("worker", index=True, nullable=True),
        sa.Column("parent", sa.String, sa.ForeignKey("crowd_links.digest", ondelete="CASCADE"), index=True),
        sa.Column("completion_code", sa.String),
        sa.Column("texts_left", sa.Integer),
    )


def _work() -> None:
    _table(
        "texts",
        _id(),
        _part_of("campaign", index=True),
        sa.Column("uid", sa.String, nullable=False),
        sa.Column("body", sa.String, nullable=False),
        sa.Column("machine", sa.String),
        sa.Column("keep", sa.JSON, nullable=False),
        sa.Column("receipt", sa.String, unique=True),
    )
    _table(
        "tasks",
        _id(),
        _part_of("campaign"),
        _part_of("text", index=True),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("rated_id", sa.Integer, unique=True),
        sa.Column("wanted", sa.Integer, nullable=False),
        sa.Column("taken", sa.Integer, nullable=False),
        sa.Column("closed", sa.Boolean, nullable=False),
        sa.Column("turn", sa.Integer, sa.Computed("CASE WHEN taken < wanted AND NOT closed THEN taken END", True)),
        sa.CheckConstraint("taken BETWEEN 0 AND wanted", name="ck_crowd_tasks_taken"),
        sa.Index(None, "campaign_id", "kind", "turn", "id"),
        fresh_ids=True,
    )
    _table(
        "assignments",
        _id(),
        _part_of("campaign"),
        _part_of("task"),
        _part_of("worker", index=True),
        sa.Column("state", sa.String, nullable=False),
        sa.Column("expires", sa.Double),
        sa.Column("answer", sa.String, nullable=False),
        sa.Column("score", sa.Integer),
        sa.UniqueConstraint("task_id", "worker_id"),
        sa.Index(None, "campaign_id", "expires"),
        fresh_ids=True,
    )


def _table(name: str, *parts: sa.schema.SchemaItem, fresh_ids: bool = False) -> None:
    op.create_table(f"crowd_{name}", *parts, sqlite_autoincrement=fresh_ids)


def _id() -> sa.Column[int]:
    return sa.Column("id", sa.Integer, primary_key=True)


def _part_of(whole: str, *, index: bool = False, nullable: bool = False) -> sa.Column[int]:
    key = sa.ForeignKey(f"crowd_{whole}s.id", ondelete="CASCADE")
    return sa.Column(f"{whole}_id", sa.Integer, key, index=index, nullable=nullable)
