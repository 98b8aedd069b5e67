// Tells a browser that is too old for the page so, rather than leave it empty. It is written in the
// JavaScript of 2009, and a page loads it before its modules: <script defer src="…/browser.js">.

(function () {
  // The latest arrivals among what the pages cannot do without.
  var isRecent =
    Object.hasOwn &&
    window.HTMLDialogElement &&
    AbortSignal.prototype.throwIfAborted &&
    CSS.supports("translate", "0");
  if (isRecent) return;

  var message = document.createElement("p");
  message.id = "too-old";
  message.textContent =
    "Ce navigateur est trop ancien pour la kermesse. Il faut au moins Firefox 115, Chrome 109 " +
    "ou Safari 15.4\u00a0: mettez-le à jour, ou prenez un autre appareil.";
  document.body.insertBefore(message, document.body.firstChild);
})();
