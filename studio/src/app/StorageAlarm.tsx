import type { JSX } from "preact";
import { Button } from "../ui/Button";
import { Banner } from "./Banner";
import { reporting } from "./reporting";
import type { PackSession } from "./PackSession";

export function StorageAlarm({ session }: { session: PackSession }): JSX.Element | null {
  const failure = session.saver.failure.value;
  if (failure === undefined) return null;

  const actions = (
    <>
      <Button icon="download" onClick={reporting(() => session.downloadSource())}>
        Download a zip
      </Button>
      <Button onClick={() => void session.saver.save()}>Try again</Button>
    </>
  );

  return (
    <Banner tone="error" actions={actions}>
      <strong>{session.name} is not being saved.</strong> {failure} Download your work before you
      close this tab.
    </Banner>
  );
}
