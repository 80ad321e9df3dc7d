// A careful calling agent on the official A2A client. It asks the one in FRONTDOOR_URL.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { GetTaskRequest, SendMessageRequest, TaskState } from "@a2a-js/sdk";
import { ClientFactory, JsonRpcTransportFactory } from "@a2a-js/sdk/client";

const IN_FLIGHT = [TaskState.TASK_STATE_SUBMITTED, TaskState.TASK_STATE_WORKING];
const PAUSED = [TaskState.TASK_STATE_INPUT_REQUIRED, TaskState.TASK_STATE_AUTH_REQUIRED];

/** @type {(url: string, orderId: string) => Promise<boolean>} */
export async function orderStatus(url, orderId) {
  const transports = [new JsonRpcTransportFactory({ fetchImpl: patientFetch })];
  const client = await new ClientFactory({ transports }).createFromUrl(url);
  /** @param {string} [taskId] */
  const send = async (taskId) => {
    const parts = [{ data: { skill: "order_status", orderId } }];
    const message = { messageId: randomUUID(), role: "ROLE_USER", taskId, parts };
    const result = await client.sendMessage(SendMessageRequest.fromJSON({ message }));
    if ("messageId" in result) throw new TypeError("the agent answered without a task");
    return result;
  };
  let task = await send();
  const state = () => task.status?.state ?? TaskState.TASK_STATE_UNSPECIFIED;
  for (let replies = 0; IN_FLIGHT.includes(state()) || PAUSED.includes(state()); ) {
    if (PAUSED.includes(state())) {
      if (++replies > 3) break;
      task = await send(task.id);
    } else {
      await sleep(1000);
      task = await client.getTask(GetTaskRequest.fromJSON({ id: task.id })).catch(() => task);
    }
  }
  return state() === TaskState.TASK_STATE_COMPLETED;
}

/**
 * A 429 means that nothing was done, so it alone is safe to repeat.
 * @type {typeof fetch}
 */
async function patientFetch(input, init) {
  const answer = await fetch(input, init);
  if (answer.status !== 429) return answer;
  await sleep(1000 * Number(answer.headers.get("retry-after")));
  return fetch(input, init);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  process.exitCode = (await orderStatus(process.env.FRONTDOOR_URL ?? "", "PO-1001")) ? 0 : 1;
}
