"""What the service can refuse, beyond the rules of the games."""

from jeux.rules.errors import Refusal
from jeux.rules.french import duration


class OperatorError(Exception):
    """Something that whoever runs the command must mend. It is shown as one line."""


class NotSignedIn(Refusal):
    status = 401
    code = "not_signed_in"
    detail = "Send a valid token as 'Authorization: Bearer TOKEN'. POST /sessions gives one."
    message = "Veuillez vous connecter."


class WrongCredentials(Refusal):
    status = 401
    code = "wrong_credentials"
    detail = "No player has this name and password."
    message = "Nom ou mot de passe incorrect."


class WrongPassword(Refusal):
    status = 403
    code = "wrong_password"
    detail = "The password given is not the signed-in player's."
    message = "Mot de passe incorrect."


class Forbidden(Refusal):
    status = 403
    code = "forbidden"
    detail = "This takes a host's key, or the server's rather than a room's."
    message = "Cette action est réservée à l'organisateur."


class SignUpClosed(Refusal):
    status = 403
    code = "sign_up_closed"
    detail = "This room is closed: only its host adds players."
    message = "Les inscriptions sont fermées : demandez votre accès à l'organisateur."


class StallClosed(Refusal):
    status = 403
    code = "stall_closed"
    detail = "The host has closed this game here. The room's `stalls` lists the open ones."
    message = "Ce stand est fermé."


class NotFound(Refusal):
    status = 404
    code = "not_found"
    detail = "There is no such path, room, player or game."
    message = "Ce que vous cherchez est introuvable."


class MethodNotAllowed(Refusal):
    status = 405
    code = "method_not_allowed"
    detail = "This path does not take this method. The Allow header lists those that it takes."
    message = "Cette action n'est pas possible ici."

    def __init__(self, allowed: set[str]) -> None:
        super().__init__()
        self.allowed = allowed


class NameTaken(Refusal):
    status = 409
    code = "name_taken"
    detail = "A player has this name, or one that differs only in case, spacing or typography."
    message = "Ce nom est déjà pris."


class RoomTaken(Refusal):
    status = 409
    code = "room_taken"
    detail = "A room has this id, or this title."
    message = "Cette salle existe déjà."


class MainRoom(Refusal):
    status = 409
    code = "main_room"
    detail = "The main room cannot be deleted."
    message = "La salle principale ne peut pas être supprimée."


class TooManyRooms(Refusal):
    status = 409
    code = "too_many_rooms"
    detail = "The server holds as many rooms as it can. Delete one."
    message = "Le serveur ne peut plus accueillir de nouvelle salle."


class RoomFull(Refusal):
    status = 409
    code = "room_full"
    detail = "The room holds as many players as it can."
    message = "Cette salle est pleine."


class NotAContest(Refusal):
    status = 409
    code = "not_a_contest"
    detail = "Only a word contest can be deleted."
    message = "Seul un concours de mots peut être supprimé."


class AlreadySettled(Refusal):
    status = 409
    code = "already_settled"
    detail = "A settlement with this `once` has been made in this room."
    message = "Ce règlement a déjà été fait."


class CursorExpired(Refusal):
    status = 409
    code = "cursor_expired"
    detail = "The feed no longer follows on from this cursor. Ask again with no cursor."
    message = "Des événements trop anciens ont été perdus."


class BackupUnavailable(Refusal):
    status = 409
    code = "backup_unavailable"
    detail = "The data is in PostgreSQL: back it up with pg_dump."
    message = "Les données sont dans PostgreSQL : leur sauvegarde se fait avec pg_dump."


class StaleGame(Refusal):
    status = 409
    code = "stale_game"
    detail = "The game has moved on since this `version`, and nothing was played."
    message = "La partie a avancé entre-temps : ce coup n'a pas été joué."


class TermsChanged(Refusal):
    status = 409
    code = "terms_changed"
    detail = "The `stake`, `season` or `rules` sent are out of date, and nothing was played."
    message = "Le jeu a changé entre-temps : ce coup n'a pas été joué."


class SeasonOver(Refusal):
    status = 409
    code = "season_over"
    detail = "The season has ended, and its boards are final."
    message = "La saison est terminée : les classements sont définitifs."


class NoGamesLeft(Refusal):
    status = 409
    code = "no_games_left"
    detail = "The player has started as many games of this kind as the season allows."
    message = "Vous avez joué toutes vos parties de ce jeu pour cette saison."


class TooManyGames(Refusal):
    status = 409
    code = "too_many_games"
    detail = "The player has too many games of this kind in play. Finish or forfeit one."
    message = "Vous avez trop de parties en cours : terminez-en une ou abandonnez-la."


class RefillUnavailable(Refusal):
    status = 409
    code = "refill_unavailable"
    detail = "The house rules allow no refill now."
    message = "La maison n'offre pas de recharge."


class BodyTooLarge(Refusal):
    status = 413
    code = "body_too_large"
    detail = "The body is larger than 16 KiB, or than 1 MiB where it holds words or names."
    message = "Cette demande est trop volumineuse."


class HeadersTooLarge(Refusal):
    status = 431
    code = "headers_too_large"
    detail = "The request has over 100 headers, or its line and headers are larger than 64 KiB."
    message = "Cette demande est trop volumineuse."


class IdempotencyKeyReused(Refusal):
    status = 422
    code = "idempotency_key_reused"
    detail = "This Idempotency-Key was used for another request."
    message = "Cette demande en reprend une autre, différente. Veuillez recommencer."


class RateLimited(Refusal):
    status = 429
    code = "rate_limited"
    detail = "Too many requests. Retry-After gives the seconds to wait."
    message = "Trop de demandes."

    def __init__(self, retry_after_seconds: int) -> None:
        cause = self.message.removesuffix(".")
        super().__init__(message=f"{cause} : réessayez dans {duration(retry_after_seconds)}.")
        self.retry_after_seconds = retry_after_seconds


class LockedOut(RateLimited):
    detail = "Too many wrong passwords. Retry-After gives the seconds to wait; a reset ends it."
    message = "Trop de mots de passe incorrects."


class TooManySeasons(RateLimited):
    detail = "A room may start 1,000 seasons in 24 hours. Retry-After gives the seconds to wait."


class InternalError(Refusal):
    status = 500
    code = "internal_error"
    detail = "The server failed, and logged why. Send the request again with the same key."
    message = "Une erreur est survenue. Veuillez réessayer."


class Unavailable(Refusal):
    status = 503
    code = "unavailable"
    detail = "Storage is down or full, or the queue is. Send the request again with the same key."
    message = "Le service est momentanément indisponible. Veuillez réessayer."
    retry_after_seconds = 1
