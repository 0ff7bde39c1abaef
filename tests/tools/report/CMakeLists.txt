# page_test.py, which needs a browser, is run by .ci/steps/report-page.
tactus_add_test(report_test
  SOURCES budget_test.cpp document_test.cpp exports_test.cpp groups_test.cpp slices_test.cpp
          verdict_test.cpp
  LINK tactus_report tactus_sim tactus_test_support)
