package sqlgrad.graph;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;

/**
 * A schedule's values in stages. A stage reads only earlier stages, and lies within one section.
 */
public record Stages(
    List<List<Schedule.Assignment>> list, Program results, Map<String, Integer> lastRead) {
  public static Stages of(Program program, BiPredicate<Matrix, Matrix> fusable) {
    Schedule schedule = Schedule.of(program, fusable);
    List<List<Schedule.Assignment>> stages = new ArrayList<>();
    Map<String, Integer> ready = new HashMap<>();
    String section = "";
    int sectionStart = 0;
    for (Schedule.Assignment assignment : schedule.assignments()) {
      if (!assignment.section().equals(section)) {
        section = assignment.section();
        sectionStart = stages.size();
      }
      int stage =
          assignment.reads().stream()
              .mapToInt(name -> ready.getOrDefault(name, 0))
              .reduce(sectionStart, Math::max);
      if (stage == stages.size()) {
        stages.add(new ArrayList<>());
      }
      stages.get(stage).add(assignment);
      ready.put(assignment.name(), stage + 1);
    }
    Map<String, Integer> lastRead = new HashMap<>();
    for (int stage = 0; stage < stages.size(); stage++) {
      for (Schedule.Assignment assignment : stages.get(stage)) {
        for (String name : assignment.reads()) {
          lastRead.put(name, stage);
        }
      }
    }
    schedule.results().inputNames().forEach(name -> lastRead.put(name, stages.size()));
    return new Stages(stages, schedule.results(), lastRead);
  }

  public List<Schedule.Assignment> assignments() {
    return list.stream().flatMap(List::stream).toList();
  }

  /** The names that are read after a stage, by later stages or by the results. */
  public Set<String> readAfter(int stage) {
    return lastRead.entrySet().stream()
        .filter(last -> last.getValue() > stage)
        .map(Map.Entry::getKey)
        .collect(Collectors.toSet());
  }
}
