import type { JSX } from "preact";
import { Busy, Notice } from "../ui/Notice";
import { Ticked } from "../ui/Ticked";
import type { Task } from "./useTask";

export function TaskStatus({
  task,
}: {
  task: Pick<Task, "doing" | "failure">;
}): JSX.Element | null {
  if (task.doing) return <Busy>{task.doing}</Busy>;
  if (!task.failure) return null;

  return (
    <div role="alert" ref={(element) => element?.scrollIntoView({ block: "nearest" })}>
      <Notice tone="error">
        <Ticked text={task.failure} />
      </Notice>
    </div>
  );
}
