#pragma once

#include <string>

namespace hunch::test {

/// A CSV of simulated patients: patient_id, marker, age, smoker (no, yes), noise and outcome (benign,
/// cancer). A high marker and smoking make cancer likelier. One marker in twenty is blank.
std::string patientsCsv(int count, unsigned seed = 1);

} // namespace hunch::test
