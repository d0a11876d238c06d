import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Card } from "../../widgets/card.tsx";
import { Chart } from "../../widgets/chart.tsx";
import { Button } from "../../widgets/controls.tsx";
import { usePanel, useViews } from "../../widgets/panel-context.tsx";
import { ColumnSelect, shownName, splitCut, useColumns, useLikelyGroups } from "../covariates.tsx";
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
        none="choose a column"
        fits={({ role }) => role !== "prediction"}
        onChange={pick}
      />
    </span>
  );
}

function Suggestions(): JSX.Element | false {
  const [{ choices, choose }, likely] = [usePanel(), useLikelyGroups()];
  return (
    !choices?.groups?.length && (
      <p class="options settings">
        {likely.slice(0, 3).map(({ name }) => (
          <Button key={name} class="clipped" onClick={() => choose?.({ groups: [name] })}>
            By {shownName(name)}
          </Button>
        ))}
      </p>
    )
  );
}

export function ForWhom(): JSX.Element {
  const [{ choose, onExport }, { chosen, set }, [found]] = [
    usePanel(),
    useContest(),
    useViews("gain_slices"),
  ];
  const [slices, rows] = [found?.slices.length ?? 0, useRef(1)];
  // The chart keeps its height while a verdict is awaited.
  if (chosen) rows.current = chosen.rows + slices + Math.sign(slices);
  const label = `The gains, with their intervals. ${chosen?.parts ?? ""}`;
  return (
    <Card title="For whom?" note={choose && <GroupSelect />} class="for-whom">
      <div class="gains" style={{ "--rows": rows.current }}>
        <Chart chart="verdict_gains" class="gains-chart" reads={["verdict", "gain_slices"]} label={label} />
      </div>
      {choose && <Suggestions />}
      <Slices kind="gain_slices" onStart={set} />
      {onExport && (
        <Button class="report" onClick={() => onExport("A decision")}>
          Decision report
        </Button>
      )}
    </Card>
  );
}
