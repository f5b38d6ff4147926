// A script of its own, after the guard: if that has failed for any reason, the game does not start.
document.currentScript?.remove();
if ("RTCPeerConnection" in window) {
  stop();
  document.documentElement.appendChild(document.createElement("body")).textContent =
    "This browser cannot keep a game off the network, so the game was not started. Use one that has Trusted Types " +
    "and the Navigation API, as current versions of Firefox and Chromium do.";
}
