import { Refusal } from "@rapsheet/client";
import { NameForm } from "../lobby/NameForm.tsx";
import { links } from "../routes.ts";

/** A placeholder for a page that is loading, or has failed to load. */
export function Pending({ error }: { error: Error | undefined }) {
  if (!error) return <p class="loading">Setting the table…</p>;
  if (error instanceof Refusal && error.reason === "TOKEN_REQUIRED") {
    return (
      <section class="card sheet">
        <h1>Players only</h1>
        <NameForm />
      </section>
    );
  }
  return (
    <section class="card sheet">
      <h1>That did not work</h1>
      <p role="alert">{error.message}</p>
      <p class="buttons">
        <button type="button" onClick={() => location.reload()}>
          Try again
        </button>
        <a href={links.lobby}>Back to the lobby</a>
      </p>
    </section>
  );
}
