// The token of this run of the server. It is all that the page ever stores, and it goes when the tab does.

const bytesOf = (text) => new TextEncoder().encode(text);
const hex = (buffer) => Array.from(new Uint8Array(buffer), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** It is taken out of the address bar, where a screenshot would show it, and kept so that a reload works. */
export function takeToken() {
  const given = new URLSearchParams(location.hash.slice(1)).get("token");
  try {
    if (given) sessionStorage.setItem("token", given);
    history.replaceState(null, "", location.pathname);
    return sessionStorage.getItem("token") ?? "";
  } catch {
    return given ?? ""; // a browser that blocks storage throws, and the token then stays in the address
  }
}

export async function isProven(token, nonce, proofs) {
  const hashed = hex(await crypto.subtle.digest("SHA-256", bytesOf(token)));
  const key = await crypto.subtle.importKey("raw", bytesOf(hashed), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  const expected = hex(await crypto.subtle.sign("HMAC", key, bytesOf(`${location.port}:${nonce}`)));
  return Array.isArray(proofs) && proofs.includes(expected);
}
