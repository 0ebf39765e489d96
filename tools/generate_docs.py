"""Regenerate the tables between `<!-- generated:NAME -->` and `<!-- /generated -->` in the README and the manual.

python tools/generate_docs.py            # rewrite the pages
python tools/generate_docs.py --check    # exit with 1 if a page is stale
"""

import argparse
import json
import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import fields
from importlib import import_module
from pathlib import Path
from typing import Any

from omniegocap_ros.cli.arguments import format_range
from omniegocap_ros.cli.main import COMMAND_SUMMARIES
from omniegocap_ros.evaluation.metrics import format_metric
from omniegocap_ros.evaluation.setups import SETUPS
from omniegocap_ros.model.config import FORECAST_HORIZONS_S
from omniegocap_ros.nodes import config as node_config

ROOT = Path(__file__).parents[1]
PAGE_PATHS = [ROOT / "README.md", ROOT / "docs/benchmarks.md", ROOT / "docs/reference.md"]
RESULTS_DIRECTORY = ROOT / "docs/benchmarks"
BLOCK_PATTERN = re.compile(r"(?<=<!-- generated:)([\w-]+) -->.*?(?=<!-- /generated -->)", re.DOTALL)

# The command that writes each file NAME.json, without its --json option.
RESULT_COMMANDS = {
    "accuracy": "omniegocap evaluate corpus.npz --setup standard rough --space --other-lab accad/",
    "pipelines": "omniegocap evaluate corpus.npz --setup pipeline no-floor --uneven uneven.npz",
    "setups": "omniegocap evaluate corpus.npz --setup fov-90 fov-120 fov-180 fov-90-down-30 fov-120x60 head-only "
    "ankle-trackers",
    "vive": "python tools/evaluate_vive.py vive/",
    "cmu-subject-5": "omniegocap evaluate --other-lab cmu-original/",
    "rigs": "omniegocap evaluate corpus.npz --rig front front-pair front-rear",
    "rig-false-detections": "omniegocap evaluate corpus.npz --rig front-rear --false-detections 0.1",
    "rig-dead-camera": "omniegocap evaluate corpus.npz --rig front-rear --dead-camera front_left",
    "speed": "omniegocap benchmark",
}
# The result file and the table in it, by row label.
CONDITIONS = {
    "Standard": ("accuracy", "standard"),
    "Rough": ("accuracy", "rough"),
    "Head only": ("setups", "head-only"),
    "Other lab": ("accuracy", "other lab"),
    "CMU subject 5": ("cmu-subject-5", "other lab"),
}
PIPELINE_CONDITIONS = {
    "Standard, `floor` given": ("pipelines", "pipeline"),
    "Standard, no floor": ("pipelines", "no-floor"),
    "Uneven, no floor": ("pipelines", "uneven"),
    "Other lab, `floor` given": ("accuracy", "other lab, pipeline"),
}
RIG_CONDITIONS = {
    "`front`": ("rigs", "front"),
    "`front-pair`": ("rigs", "front-pair"),
    "`front-rear`": ("rigs", "front-rear"),
    "`front-rear`, 10% false detections": ("rig-false-detections", "front-rear"),
    "`front-rear`, one camera fails": ("rig-dead-camera", "front-rear"),
}
MODES = ("offline", "live")
COLUMNS = (*MODES, "truth", "mean pose")
MPJPE = "MPJPE, mm"
NODE_PARAMETERS = {
    "calibration": node_config.CalibrationParameters,
    "reconstruction": node_config.ReconstructionParameters,
    "fusion": node_config.FusionParameters,
    "planner": node_config.PlannerParameters,
    "webxr": node_config.WebXrParameters,
    "teleoperation": node_config.TeleoperationParameters,
}


class MissingResultError(Exception):
    """A result file has not been generated."""


class ResultLoader:
    """Loads result files for one table, and records their names for its caption."""

    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self.loaded_names: set[str] = set()

    def load(self, name: str) -> dict[str, Any]:
        path = self._directory / f"{name}.json"
        if not path.exists():
            raise MissingResultError(name)
        self.loaded_names.add(name)
        return json.loads(path.read_text())

    def load_tables(self, conditions: dict[str, tuple[str, str]]) -> dict[str, Any]:
        return {label: self.load(name)[title] for label, (name, title) in conditions.items()}


def format_table(header: list[str], rows: Iterable[list[str]], alignment: str = "---:") -> str:
    """Format a Markdown table. `alignment` applies to every column but the first."""
    lines = ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in [header, *rows]]
    lines.insert(1, "|---|" + f"{alignment}|" * (len(header) - 1))
    return "\n".join(lines)


def format_cell(metrics: dict[str, float], name: str) -> str:
    # Adding 0.0 converts negative zero to zero.
    return format_metric(name, metrics[name] + 0.0) if name in metrics else ""


def format_modes(table: dict[str, Any], name: str) -> str:
    """Format a metric as `offline / live`."""
    return " / ".join(format_cell(table[mode], name) for mode in MODES if name in table[mode])


def format_measurement(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:.3g}"


def format_command(name: str) -> str:
    return f"`{RESULT_COMMANDS[name]} --json docs/benchmarks/{name}.json`"


def format_caption(results: ResultLoader) -> str:
    """List the commands and the hardware that produced the files that `results` has loaded."""
    lines = [f"- Command: {format_command(name)}" for name in RESULT_COMMANDS if name in results.loaded_names]
    if "speed" in results.loaded_names:
        environment = results.load("speed")["environment"]
        versions = ", ".join(f"{name} {version}" for name, version in environment["libraries"].items())
        lines.append(
            f"- Hardware: one thread of {environment['cpu']} ({environment['cpu_count']} logical CPUs), "
            f"{environment['system']}, Python {environment['python']}, {versions}"
        )
    elif lines:
        lines.append("- Hardware: a CPU; no value in this table is a timing")
    return "\n".join(lines)


def render_summary(results: ResultLoader) -> str:
    tables = results.load_tables(CONDITIONS)
    speed = results.load("speed")
    labels = {
        "Standard": "Mean joint error on held-out mocap",
        "Rough": "With simulated mount, wrist and floor errors",
        "Other lab": "On another lab's mocap and skeleton",
    }
    vive = results.load("vive")
    vive_labels = {
        "wrists": "**Real HTC Vive wearer:** error of hips, knees, ankles and elbows, with a measured setup",
        "raw": "**Real HTC Vive wearer:** the same, with no height or offsets given",
    }
    rows = [
        [label, *(f"{vive[name][mode]['mean_error_mm']:.0f} mm" for mode in MODES)]
        for name, label in vive_labels.items()
    ]
    rows += [[label, *(f"{tables[name][mode][MPJPE]:.0f} mm" for mode in MODES)] for name, label in labels.items()]
    coverages = [f"{tables['Standard'][mode]['Covered, %']:.0f}%" for mode in MODES]
    rows.append(["Joints within their 95% radius, on held-out mocap", *coverages])

    longest_input_s = max(speed["stages"], key=float)
    offline_time_s = speed["stages"][longest_input_s]["`reconstruct`, s"]
    offline_cell = f"{offline_time_s:.0f} s for {float(longest_input_s) / 60:.0f} minutes of input"
    live_cell = f"{speed['model']['Live step, ms']:.1f} ms per model step"
    if "nodes" in speed:
        live_cell += f"; {speed['nodes']['Median latency, ms']:.1f} ms node latency"
    rows.append(["Time on one core", offline_cell, live_cell])
    return format_table(["Measurement", "Offline", "Live"], rows)


def render_accuracy(results: ResultLoader) -> str:
    rows = [
        [label, *(format_cell(table[column], MPJPE) for column in (*MODES, "mean pose"))]
        for label, table in results.load_tables(CONDITIONS).items()
    ]
    return format_table([MPJPE, "Offline", "Live", "Mean pose"], rows)


def render_vive(results: ResultLoader) -> str:
    variants = results.load("vive")
    groups = list(variants["raw"]["offline"]["error_mm"])
    rows = [
        [
            f"`{variant}`, {mode}",
            f"{scores['mean_error_mm']:.0f}",
            *(f"{scores['error_mm'][group]:.0f} ({scores['coverage'][group]:.0%})" for group in groups),
            f"{scores['radius95_mm']['knee']:.0f}",
            f"{scores['knee_flexion_deg']:.0f}° ({scores['measured_knee_flexion_deg']:.0f}°)",
        ]
        for variant, scores_by_mode in variants.items()
        for mode, scores in scores_by_mode.items()
    ]
    header = ["mm (coverage)", "Mean without wrists", *(f"{group.capitalize()}s" for group in groups)]
    return format_table([*header, "Knee radius, mm", "Standing knee flexion (measured)"], rows)


def render_pipelines(results: ResultLoader) -> str:
    names = [MPJPE, "Covered, %", "Radius, mm", "Frames with a body, %"]
    tables = results.load_tables(PIPELINE_CONDITIONS)
    rows = [[label, *(format_modes(table, name) for name in names)] for label, table in tables.items()]
    return format_table(["Condition", *names], rows)


def render_standard_metrics(results: ResultLoader) -> str:
    table = results.load("accuracy")["standard"]
    paper = results.load("transcribed")["paper"]["rows"]["standard"]
    names = [
        *paper,
        "Legs, mm",
        "Planted foot's speed, cm/s",
        "Peak jerk on re-entry, km/s³",
        "Deepest below the floor, cm",
        "Limbs bent backwards, %",
        "Pelvis pitch, °",
        "Wrist rotation, °",
        "First-step delay, ms",
    ]
    rows = [
        [name, *(format_cell(table[column], name) for column in COLUMNS), str(paper.get(name, ""))] for name in names
    ]
    return format_table(["Metric", "Offline", "Live", "Ground truth", "Mean pose", "Paper, on AMASS"], rows)


def render_setups(results: ResultLoader) -> str:
    tables = results.load("accuracy") | results.load("setups")
    paper = results.load("transcribed")["paper"]["rows"]
    rows = [
        [
            f"`{name}`",
            format_cell(tables[name]["live"], "Hands seen, %"),
            format_modes(tables[name], MPJPE),
            format_modes(tables[name], "Hands, mm"),
            str(paper.get(name, {}).get(MPJPE, "")),
        ]
        for name, setup in SETUPS.items()
        if not setup.uses_pipeline
    ]
    return format_table(["`--setup`", "Hands seen, %", MPJPE, "Hands, mm", "Paper's MPJPE on AMASS, mm"], rows)


def render_actions(results: ResultLoader) -> str:
    pipelines = results.load("pipelines")
    tables = [results.load("accuracy")["standard"], pipelines["pipeline"], pipelines["no-floor"]]
    rows = [
        [match[1].capitalize(), *(format_modes(table, name) for table in tables)]
        for name in tables[0]["live"]
        if (match := re.fullmatch("MPJPE, (.+), mm", name))
    ]
    return format_table([MPJPE, "Standard", "Whole pipeline", "Whole pipeline, no floor"], rows)


def render_coverage(results: ResultLoader) -> str:
    metric_names = {
        "All, %": "Covered, %",
        "Seen hands, %": "Covered, seen hands, %",
        "Unseen hands, %": "Covered, unseen hands, %",
        "Legs, %": "Covered, legs, %",
        "Mean radius over mean error": "Radius over error",
    }
    rows = [
        [label, *(format_modes(table, name) for name in metric_names.values())]
        for label, table in results.load_tables(CONDITIONS).items()
    ]
    return format_table(["Condition", *metric_names], rows)


def render_occupancy(results: ResultLoader) -> str:
    horizon_s = FORECAST_HORIZONS_S[-1]
    metric_names = {
        "Standing with both hands seen: surface contained, %": "Surface held, standing with both hands seen, %",
        "Standing with both hands seen: volume, litres": "Occupied volume, standing with both hands seen, litres",
        "Surface contained, %": "Surface held, %",
        "Hands' surface contained, %": "Surface of the hands held, %",
        "Volume, litres": "Occupied volume, litres",
        "Baseline: hands' surface contained, %": "Surface of the hands held with a constant margin, %",
        "Baseline: volume, litres": "With a constant margin, litres",
        "MoveIt object (live): surface contained at the next update, %": "Surface held at the next planner update, %",
        "MoveIt object (live): volume, litres": "Swept volume, litres",
        f"Surface contained {horizon_s} s ahead (live), %": f"Surface held {horizon_s} s ahead, %",
    }
    tables = [results.load("accuracy")[setup] for setup in ("standard", "rough")]
    rows = [[label, *(format_modes(table, name) for table in tables)] for label, name in metric_names.items()]
    return format_table(["Metric", "Standard", "Rough"], rows)


def render_forecast(results: ResultLoader) -> str:
    metrics = results.load("accuracy")["standard"]["live"]
    rows = []
    for horizon_s in FORECAST_HORIZONS_S:
        names = [f"{method}, {horizon_s} s, mm" for method in ("Forecast", "Holding still", "Constant velocity")]
        forecast_mm, *baselines_mm = (metrics[name] for name in names)
        gain = f"{100 * (1 - forecast_mm / min(baselines_mm)):.0f}"
        coverage = format_cell(metrics, f"Covered, {horizon_s} s ahead, %")
        rows.append([f"{horizon_s} s", *(format_cell(metrics, name) for name in names), gain, coverage])
    header = ["Horizon", "Forecast, mm", "Constant position, mm", "Constant velocity, mm", "Gain, %", "Covered, %"]
    return format_table(header, rows)


def render_rigs(results: ResultLoader) -> str:
    input_names = ["Hands seen, %", "Feet seen, %"]
    output_names = [MPJPE, "Jerk, km/s³", "Radius, mm", "Covered, %"]
    rows = [
        [
            label,
            *(format_cell(table["live"], name) for name in input_names),
            *(format_modes(table, name) for name in output_names),
        ]
        for label, table in results.load_tables(RIG_CONDITIONS).items()
    ]
    return format_table(["`--rig`", *input_names, *output_names], rows)


def render_transcribed_results(results: ResultLoader, name: str, title: str) -> str:
    """Render results that no command writes as JSON, with their source."""
    section = results.load("transcribed")[name]
    column_names = list(next(iter(section["rows"].values())))
    rows = [[label, *(str(row[column]) for column in column_names)] for label, row in section["rows"].items()]
    return f"{format_table([title, *column_names], rows)}\n\n{section['source']}"


def render_speed_section(results: ResultLoader, section: str) -> str:
    rows = [[name, format_measurement(value)] for name, value in results.load("speed")[section].items()]
    return format_table(["Measurement", "Value"], rows)


def render_stage_speed(results: ResultLoader) -> str:
    columns = results.load("speed")["stages"]
    rows = [
        [name, *(format_measurement(column[name]) if name in column else "" for column in columns.values())]
        for name in dict.fromkeys(name for column in columns.values() for name in column)
    ]
    return format_table(["Measurement", *(f"{duration_s} s of input" for duration_s in columns)], rows)


def render_parameters() -> str:
    value_types = node_config.AllParameters.get_value_types()
    rows = []
    for field in sorted(fields(node_config.AllParameters), key=lambda field: field.name):
        node_names = [
            name for name, parameters in NODE_PARAMETERS.items() if field.name in parameters.get_value_types()
        ]
        valid_values = ", ".join(f"`{choice}`" for choice in field.metadata["choices"])
        if field.metadata["valid_range"]:
            valid_values = format_range(*field.metadata["valid_range"])
        rows.append(
            [
                f"`{field.name}`",
                "all" if len(node_names) == len(NODE_PARAMETERS) else ", ".join(node_names),
                value_types[field.name].__name__,
                "unset" if field.default is None else f"`{str(field.default).lower()}`",
                valid_values,
                field.metadata["help"],
            ]
        )
    return format_table(["Parameter", "Nodes", "Type", "Default", "Valid values", "Description"], rows, "---")


def describe_argument(action: argparse.Action) -> list[str]:
    """Return the name, default, valid values and description, using the help's `(range: )` and `(default: )`."""
    help_text = (action.help or "") % vars(action)
    annotation_pattern = r" \((range|default): ([^()]*)\)"
    annotations = dict(re.findall(annotation_pattern, help_text))
    names = action.option_strings or [str(action.metavar or action.dest)]
    if "default" in annotations:
        default = f"`{annotations['default']}`"
    elif action.required:
        default = "required"
    elif action.nargs == 0:
        default = "off"
    else:
        default = "unset"
    valid_values = annotations.get("range") or ", ".join(f"`{choice}`" for choice in action.choices or ())
    return [", ".join(f"`{name}`" for name in names), default, valid_values, re.sub(annotation_pattern, "", help_text)]


def render_commands() -> str:
    sections = []
    for name, summary in COMMAND_SUMMARIES.items():
        parser = argparse.ArgumentParser(add_help=False)
        import_module(f"omniegocap_ros.cli.{name}").add_arguments(parser)
        description = f"{summary[0].upper()}{summary[1:]}. {parser.epilog or ''}".strip()
        header = ["Argument", "Default", "Valid values", "Description"]
        # argparse has no public list of a parser's actions.
        table = format_table(header, map(describe_argument, parser._actions), "---")
        sections.append(f"### omniegocap {name}\n\n{description}\n\n{table}")
    return "\n\n".join(sections)


BLOCK_RENDERERS: dict[str, Callable[[ResultLoader], str]] = {
    "headline": render_summary,
    "accuracy": render_accuracy,
    "vive": render_vive,
    "pipelines": render_pipelines,
    "standard": render_standard_metrics,
    "setups": render_setups,
    "actions": render_actions,
    "coverage": render_coverage,
    "occupancy": render_occupancy,
    "forecast": render_forecast,
    "rigs": render_rigs,
    "urdf": lambda results: render_transcribed_results(results, "urdf", "URDF"),
    "ablations": lambda results: render_transcribed_results(results, "ablations", "Variant"),
    "model-speed": lambda results: render_speed_section(results, "model"),
    "speed-ratios": lambda results: render_speed_section(results, "ratios"),
    "delay": lambda results: render_speed_section(results, "delay"),
    "stage-speed": render_stage_speed,
    "node-speed": lambda results: render_speed_section(results, "nodes"),
    "parameters": lambda _: render_parameters(),
    "commands": lambda _: render_commands(),
}


def render_block(name: str, results_directory: Path) -> str:
    """Render one block with its caption. If a result file is missing, name the command that writes it."""
    results = ResultLoader(results_directory)
    try:
        table = BLOCK_RENDERERS[name](results)
    except MissingResultError as error:
        return f"Not measured: run {format_command(str(error))}."
    if name == "headline":  # the README links to the benchmarks page instead
        return table
    return f"{table}\n\n{format_caption(results)}".strip()


def render_page(text: str, results_directory: Path = RESULTS_DIRECTORY) -> str:
    """Return `text` with the content of each generated block replaced."""
    return BLOCK_PATTERN.sub(lambda match: f"{match[1]} -->\n{render_block(match[1], results_directory)}\n", text)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--check", action="store_true", help="report stale pages without writing them")
    args = parser.parse_args()
    exit_code = 0
    for name in RESULT_COMMANDS:
        if not (RESULTS_DIRECTORY / f"{name}.json").exists():
            print(f"{name}.json is missing: run {format_command(name)}", file=sys.stderr)
    for path in PAGE_PATHS:
        text = path.read_text()
        generated_text = render_page(text)
        if generated_text == text:
            continue
        if args.check:
            print(f"{path.relative_to(ROOT)} is stale: run python tools/generate_docs.py", file=sys.stderr)
            exit_code = 1
        else:
            path.write_text(generated_text)
            print(f"Wrote {path.relative_to(ROOT)}")
    return exit_code


if __name__ == "__main__":
    sys.exit(main())
