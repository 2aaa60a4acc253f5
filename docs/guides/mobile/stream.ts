// Reading a stream with XMLHttpRequest. React Native's `fetch` has no `response.body`, and EventSource can't send a key.

import { Refused } from "./skak.js";

/** Three heartbeats. */
const LONGEST_SILENCE_MS = 45_000;

/** The request keeps all that it has read, so it is ended past this many characters. */
const LONGEST_TEXT = 4_000_000;

/** Gives the stream's text as it comes, until it ends for any reason. Throws if skak refuses it. */
export function readStream(url: string, key: string, onText: (text: string) => void): Promise<void> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    let silence = setTimeout(() => request.abort(), LONGEST_SILENCE_MS);
    let given = 0;

    request.onreadystatechange = (): void => {
      clearTimeout(silence);
      const { status, readyState, responseText } = request;
      if (status === 200 && responseText.length > given) {
        onText(responseText.slice(given));
        given = responseText.length;
      }
      if (readyState !== request.DONE) {
        silence = setTimeout(() => request.abort(), given > LONGEST_TEXT ? 0 : LONGEST_SILENCE_MS);
      } else if (status === 401 || status === 403) {
        reject(new Refused(JSON.parse(responseText)));
      } else {
        resolve();
      }
    };
    request.open("GET", url);
    request.setRequestHeader("Authorization", `Bearer ${key}`);
    request.send();
  });
}
