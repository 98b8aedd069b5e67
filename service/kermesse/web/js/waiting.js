// The sign that the page is waiting for the server.

// A quick answer shows nothing, so that the sign does not blink at every move.
const DELAY_MS = 400;

const sign = document.querySelector("#waiting");
let slowRequests = 0;

export async function whileWaiting(promise) {
  let isSlow = false;
  const timer = setTimeout(() => {
    isSlow = true;
    count(1);
  }, DELAY_MS);
  try {
    return await promise;
  } finally {
    clearTimeout(timer);
    if (isSlow) count(-1);
  }
}

function count(change) {
  slowRequests += change;
  sign.hidden = slowRequests === 0;
}
