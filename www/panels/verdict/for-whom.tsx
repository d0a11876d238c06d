import type { JSX } from "preact";
import { Card } from "../../widgets/card.tsx";
import { Chart } from "../../widgets/chart.tsx";
import { usePanel } from "../../widgets/panel-context.tsx";
import { ColumnSelect, splitCut, useColumns } from "../covariates.tsx";
import { Slices } from "../slices/slices.tsx";
import { useContest } from "./contest.ts";

function GroupSelect(): JSX.Element {
  const [{ choices, choose, setOwn }, columns] = [usePanel(), useColumns()];
  const pick = (name: string | null): void => {
    setOwn("groups", { reference: null });
    choose?.({ groups: name ? [name] : [] });
  };
  const [value] = splitCut(choices?.groups?.[0], columns);
  return (
    <span class="sentence">
      Gain by{" "}
      <ColumnSelect
        label="Gain by"
        value={value}
        none="no group"
        fits={({ role }) => role !== "prediction"}
        onChange={pick}
      />
    </span>
  );
}

export function ForWhom(): JSX.Element {
  const [{ choose }, { chosen, set }] = [usePanel(), useContest()];
  return (
    <Card title="For whom?" note={choose && <GroupSelect />} class="for-whom">
      <Chart
        chart="verdict_gains"
        class="gains-chart"
        label={`The gains, with their intervals. ${chosen?.parts ?? ""}`}
      />
      <Slices kind="gain_slices" onStart={set} />
    </Card>
  );
}
