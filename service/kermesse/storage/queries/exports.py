"""The digests by which a database knows its own score.txt in each data folder."""

from sqlalchemy import bindparam, delete, select

from kermesse.storage.database import Transaction
from kermesse.storage.query import Query, insertion, matching
from kermesse.storage.schema import exports

_in_folder = matching(exports, "folder_id")
_DIGESTS = Query(select(exports.c.digest).where(*_in_folder))
_FOLDER_IDS = Query(select(exports.c.folder_id))
_ADD = insertion(exports)
_KEEP_ONLY = Query(delete(exports).where(*_in_folder, exports.c.digest != bindparam("digest")))


def digests(tx: Transaction, folder_id: str) -> set[str]:
    return {digest for (digest,) in tx.rows(_DIGESTS, folder_id=folder_id)}


def folder_ids(tx: Transaction) -> set[str]:
    return {folder_id for (folder_id,) in tx.rows(_FOLDER_IDS)}


def add(tx: Transaction, folder_id: str, digest: str) -> None:
    if digest not in digests(tx, folder_id):
        tx.run(_ADD, folder_id=folder_id, digest=digest)


def keep_only(tx: Transaction, folder_id: str, digest: str) -> None:
    tx.run(_KEEP_ONLY, folder_id=folder_id, digest=digest)
