"""Compare `check --quick` with the real nvcc.exe. Preprocessing is enough for nvcc to meet each of these faults."""


def errors(report):
    return report.ids("error")


def both(machine, cuda, options):
    return cuda.compile(*options, "-E", "k.cu"), machine.check("--quick", "--", "nvcc", *options, "-c", "k.cu")


def agrees(machine, cuda, cause, message, *options):
    real, report = both(machine, cuda, options)
    assert real.status != 0 and message in real.output, real.output
    assert errors(report)[:1] == [cause], report["findings"]
    return report


def passes(machine, cuda, *options):
    real, report = both(machine, cuda, options)
    assert real.status == 0, real.output
    assert not errors(report), report["findings"]
    return report


def cures(machine, report, *check_options):
    """Pastes the first finding's fix into cmd, which must leave no error."""
    machine.paste(*report["findings"][0]["fix"]["commands"])
    after = machine.check(*check_options)
    assert not errors(after), after["findings"]
