import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Toasts } from "../ui/toast";
import type { Navigation } from "./Navigation";
import { PackScreen } from "./pack/PackScreen";
import { StartScreen } from "./start/StartScreen";
import { StorageAlarm } from "./StorageAlarm";

export function App({ navigation }: { navigation: Navigation }): JSX.Element {
  const session = navigation.session.value;

  useSignalEffect(() => {
    const name = navigation.session.value?.name.value;
    document.title = name === undefined ? "eemc Studio" : `${name} · eemc Studio`;
  });

  useEffect(() => {
    // A file dropped where nothing takes it would otherwise open in the Studio's place.
    const ignoreFiles = (event: DragEvent): void => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    };
    window.ondragover = window.ondrop = ignoreFiles;
  }, []);

  const alarms = [...navigation.stranded.value, ...(session ? [session] : [])].map((each) => (
    <StorageAlarm key={each.pack.id} session={each} />
  ));

  return (
    <>
      {session ? (
        <PackScreen
          key={session.pack.id}
          navigation={navigation}
          session={session}
          alarms={alarms}
        />
      ) : (
        <StartScreen navigation={navigation} alarms={alarms} />
      )}
      <Toasts />
    </>
  );
}
